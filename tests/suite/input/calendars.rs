//! Calendar boards in other languages.

use puzzle_engine::{Error, Params, PuzzleFile, SearchOptions};

use crate::support::{pipe, run};

fn calendar(labels: &str, field: &str) -> String {
    let others = labels.split(' ').count() - 1;
    format!("param date: date\ngrid {{ {labels} }}\npiece A (count = {others})\nconstraint uncovered(date.{field})")
}

/// The position of the label that is left showing.
fn showing(labels: &str, field: &str, date: &str) -> Result<usize, Error> {
    let puzzle = PuzzleFile::parse("calendar", &calendar(labels, field))?.build(&Params::new().set("date", date))?;
    let solution = puzzle.solutions(&SearchOptions::new())?.next().unwrap()?;
    let is_covered = |cell| solution.placements().iter().any(|placement| placement.cells().any(|own| own == cell));
    Ok(puzzle.grid().cells().position(|cell| !is_covered(cell)).unwrap())
}

#[test]
fn every_month_and_weekday_is_found() {
    let boards = [
        ("Jan Feb Mär Apr Mai Jun Jul Aug Sep Okt Nov Dez", "Mo Di Mi Do Fr Sa So"),
        ("JÄN FEB MRZ APR MAI JUNI JULI AUG SEPT OKT NOV DEZ", "Mon Die Mit Don Fre Sam Son"),
        (
            "Januar Februar Maerz April Mai Juni Juli August September Oktober November Dezember",
            "Montag Dienstag Mittwoch Donnerstag Freitag Sonnabend Sonntag",
        ),
        ("\"janv.\" \"févr.\" mars avr mai juin juil août sept oct nov déc", "lu ma me je ve sa di"),
        ("JAN FEV MARS AVR MAI JUI JUIL AOU SEP OCT NOV DEC", "LUNDI MARDI MERCREDI JEUDI VENDREDI SAMEDI DIMANCHE"),
        ("Ene Feb Mar Abr May Jun Jul Ago Set Oct Nov Dic", "Lu Ma Mi Ju Vi Sá Do"),
        (
            "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
            "lun martes miercoles jue vie sáb dom",
        ),
        ("Янв Фев Мар Апр Май Июн Июл Авг Сен Окт Ноя Дек", "Пн Вт Ср Чт Пт Сб Вс"),
        (
            "январь февраля март апрель мая июнь июля август сентябрь октября ноябрь декабрь",
            "понедельник вторник среда четверг пятница суббота воскресенье",
        ),
        ("1月 2月 3月 4月 5月 6月 7月 8月 9月 10月 11月 12月", "月 火 水 木 金 土 日"),
        ("睦月 如月 弥生 卯月 皐月 水無月 文月 葉月 長月 神無月 霜月 師走", "月曜日 火曜日 水曜日 木曜 金曜 (土) (日)"),
        ("1월 2월 3월 4월 5월 6월 7월 8월 9월 10월 11월 12월", "월 화 수 목 금 토 일"),
        (
            "일월 이월 삼월 사월 오월 유월 칠월 팔월 구월 시월 십일월 십이월",
            "월요일 화요일 수요일 목요일 금요일 토요일 일요일",
        ),
        ("一月 二月 三月 四月 五月 六月 七月 八月 九月 十月 十一月 十二月", "一 二 三 四 五 六 日"),
        ("一 二 三 四 五 六 七 八 九 十 十一 十二", "周一 周二 周三 周四 周五 周六 周日"),
    ];
    for (months, weekdays) in boards {
        let labels = format!("{months} {weekdays} 1 2 3 4 5 6 7 8 9 10 11 12");
        let find = |field, date: String| showing(&labels, field, &date).unwrap_or_else(|error| panic!("{error}"));
        for month in 0..12 {
            assert_eq!(find("month", format!("{}-1", month + 1)), month, "{labels}");
        }
        // 1 June 2026 is a Monday.
        for weekday in 0..7 {
            assert_eq!(find("weekday", format!("2026-6-{}", weekday + 1)), 12 + weekday, "{labels}");
        }
    }
    assert_eq!(showing("2일 3일 일", "day", "1-3").unwrap(), 1);
    assert_eq!(showing("三 四 二十", "day", "1-4").unwrap(), 1);
}

#[test]
fn english_wins_and_doubts_are_named() {
    assert_eq!(showing("Okt Oct", "month", "10-1").unwrap(), 1);
    assert_eq!(showing("四 周四", "weekday", "Thu 1-1").unwrap(), 1);
    let solve = |labels, field, date| pipe(&format!("solve - --date '{date}'"), calendar(labels, field));
    assert_eq!(showing("Mars Lun Mar", "month", "3-1").unwrap(), 2);
    solve("Mars Lun Mar", "month", "3-1").ends(0, &["`Mar` is read as March, and `Mars` is not"]);
    solve("Mars Lun Mar", "weekday", "Tue 3-1").ends(2, &["`Mar` could be March or Tuesday"]);
    solve("Ene Mar Lun Mar", "month", "3-1").ends(2, &["several cells", "`Mar`"]);
    solve("Mai Jui Aou", "month", "6-1").ends(2, &["`Jui` could be June or July"]);
    solve("Do 1", "weekday", "Sun 6-1").ends(2, &["`Do` could be Thursday or Sunday"]);
}

#[test]
fn days_near_today() {
    let heading =
        |date: &str| run(&format!("check calendar --date {date}")).answer().lines().next().unwrap().to_owned();
    assert_ne!(heading("yesterday"), heading("明天"));
}
