import { showDialog } from "../state/navigation";
import { changeSettings, language, theme } from "../state/settings";
import { words } from "../words";
import { Button } from "./Button";

export function Header() {
  const [otherTheme, otherLanguage] = [
    theme.value === "dark" ? "light" : "dark",
    language.value === "zh" ? "en" : "zh",
  ] as const;
  return (
    <header class="top">
      <div class="brand">
        <svg viewBox="0 0 24 24" stroke-width="3" stroke-linejoin="round" aria-hidden="true">
          <path d="M3 3h11v4H7v14H3z" fill="#ee7b6b" stroke="#ee7b6b" />
          <path d="M19 3h2v18h-9v-9h7z" fill="#2f9e9b" stroke="#2f9e9b" />
        </svg>
        <span>Puzzle Engine</span>
      </div>
      <nav class="row">
        <Button icon="gallery" onClick={() => showDialog("gallery")}>
          {words().gallery}
        </Button>
        <Button icon="open" onClick={() => showDialog("open")}>
          {words().open}
        </Button>
        <button
          type="button"
          class="button square quiet"
          lang={otherLanguage}
          aria-label={otherLanguage === "zh" ? "中文" : "English"}
          onClick={() => changeSettings({ language: otherLanguage })}
        >
          {otherLanguage === "zh" ? "中" : "EN"}
        </button>
        <Button icon={otherTheme} label={words()[otherTheme]} onClick={() => changeSettings({ theme: otherTheme })} />
      </nav>
    </header>
  );
}
