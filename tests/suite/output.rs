//! Nothing that a user has is lost to the output, to a signal or to a second run.
#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Output};
use std::time::Duration;

use crate::support::{Scratch, run};

const ENDLESS: &str = "count bedlam --solver dlx --threads 1 --timeout 60";

/// Runs a script in which `engine` is the program.
fn shell(scratch: &Scratch, name: &str, script: &str) -> Output {
    let folder = std::path::Path::new(env!("CARGO_BIN_EXE_engine")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    Command::new(name)
        .args(["-c", script])
        .current_dir(scratch.path(""))
        .envs([("PATH", &*path), ("LC_ALL", "C")])
        .output()
        .unwrap()
}

fn wait_for(scratch: &Scratch, name: &str) {
    while !scratch.path(name).exists() {
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn signal(child: &Child, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success());
}

#[test]
fn no_input_is_replaced_however_it_was_named() {
    let scratch = Scratch::new();
    let files = [("d.csv", "A,B\nA,B\n"), ("p.txt", "board = \"d.csv\""), ("m.puz", "grid 1 x 1\npiece A")];
    files.iter().for_each(|(name, text)| _ = scratch.write(name, text));
    std::os::unix::fs::symlink("d.csv", scratch.path("link")).unwrap();
    for line in [
        "solve shisen-sho --board d.csv -o d.csv",
        "solve shisen-sho --set board=link -o ./d.csv",
        "solve shisen-sho --board d.csv -o link",
        "solve shisen-sho --params p.txt -o d.csv",
        "solve shisen-sho --params p.txt -o p.txt",
        "hint shisen-sho --board '{AB/AB}' --position d.csv -o d.csv",
        "check m.puz -o m.puz",
        "verify queens p.txt -o p.txt",
        "count queens --checkpoint new.toml -o ./new.toml",
    ] {
        scratch.run(line).ends(2, &["which is an input"]);
    }
    assert_eq!(shell(&scratch, "sh", "engine solve - -o m.puz < m.puz").status.code(), Some(2));
    files.iter().for_each(|(name, text)| assert_eq!(scratch.read(name), *text));
}

#[test]
fn an_open_stream_is_added_to() {
    let scratch = Scratch::new();
    for (path, redirection) in [("/dev/stdout", ">>"), ("/dev/fd/7", "7>>"), ("log", ">>")] {
        scratch.write("log", "first\n");
        shell(&scratch, "sh", &format!("engine count queens -o {path} {redirection} log; echo last >> log"));
        assert_eq!(scratch.read("log"), "first\n92\nlast\n", "{path}");
    }
}

#[test]
fn links_are_followed_even_to_a_file_that_is_not_there_yet() {
    let scratch = Scratch::new();
    for (target, link) in [("target", "inner"), ("inner", "outer"), ("loop", "loop")] {
        std::os::unix::fs::symlink(target, scratch.path(link)).unwrap();
    }
    scratch.run("count queens -o outer").ends(0, &[]);
    assert!(
        scratch.read("target") == "92\n" && scratch.path("outer").is_symlink() && scratch.path("inner").is_symlink()
    );
    scratch.run("count queens -o loop").ends(2, &["loop"]);
}

#[test]
fn a_hopeless_output_is_refused_before_the_search() {
    for (path, why) in
        [("new/", "folder"), (".", "folder"), ("new/a", "cannot write"), ("a.pdf", "json"), ("a.PNG", "svg")]
    {
        run(&format!("{ENDLESS} -o {path}")).ends(2, &[why]);
    }
    run("count queens -o a.pdf --format text").ends(0, &[]);
}

#[test]
fn a_hang_up_stops_a_count_unless_it_was_ignored() {
    for (trap, survives) in [("", false), ("trap '' HUP;", true)] {
        let scratch = Scratch::new();
        let script = format!("{trap} exec '{}' {ENDLESS} --checkpoint c.toml 2>&-", env!("CARGO_BIN_EXE_engine"));
        let mut child = Command::new("sh").args(["-c", &script]).current_dir(scratch.path("")).spawn().unwrap();
        wait_for(&scratch, "c.toml");
        signal(&child, "HUP");
        if survives {
            // It is alive for as long as it goes on saving.
            for _ in 0..2 {
                std::fs::remove_file(scratch.path("c.toml")).unwrap();
                wait_for(&scratch, "c.toml");
                assert!(child.try_wait().unwrap().is_none());
            }
            signal(&child, "TERM");
        }
        assert_eq!(child.wait().unwrap().code(), Some(3));
    }
}

#[test]
fn a_checkpoint_has_one_run_at_a_time() {
    let scratch = Scratch::new();
    let mut first = scratch.command(&format!("{ENDLESS} --checkpoint c.toml")).spawn().unwrap();
    wait_for(&scratch, "c.toml");
    scratch.run("count bedlam --checkpoint ./c.toml").ends(2, &["another run"]);
    first.kill().unwrap();
    first.wait().unwrap();
    scratch.run("count bedlam --checkpoint c.toml --timeout 0.1").ends(3, &[]);
    scratch.run("count queens --checkpoint q.toml").ends(0, &["92"]);
    assert!(!scratch.path(".q.toml.lock").exists());
}

#[test]
fn the_timeout_covers_waiting_for_input_and_for_a_reader() {
    let scratch = Scratch::new();
    for line in ["solve -", "judge", "solve shisen-sho --board -", "solve dominoes --n 20 --all"] {
        let mut child = scratch.command(&format!("{line} --timeout 0.2")).spawn().unwrap();
        let _kept_open = child.stdin.take();
        assert_eq!(child.wait().unwrap().code(), Some(3), "{line}");
        assert!(BufReader::new(child.stderr.take().unwrap()).lines().any(|line| line.unwrap().contains("stopped")));
    }
}

#[test]
fn completions_offer_shipped_names_beside_files() {
    for name in ["bash", "zsh", "fish", "elvish", "powershell"] {
        run(&format!("completions {name}")).ends(0, &["genius-square"]);
    }
    let scratch = Scratch::new();
    scratch.write("some.puz", "");
    let script = "eval \"$(engine completions bash)\"; _engine_with_puzzles engine som solve; echo \"${COMPREPLY[@]}\"";
    assert_eq!(shell(&scratch, "bash", script).stdout, b"soma some.puz\n");
}
