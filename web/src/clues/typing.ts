import { useRef } from "preact/hooks";

/** Characters that are typed within this time, in one place, may make one label, such as 12. */
const TYPING_MS = 900;

export function useTyping() {
  const typed = useRef({ text: "", at: 0, place: "" });
  return {
    /** What may be meant: all that has just been typed here, or else the new character alone. */
    add(character: string, place: string): string[] {
      const { text, at, place: before } = typed.current;
      const all = before === place && Date.now() - at < TYPING_MS ? text + character : character;
      typed.current = { text: all, at: Date.now(), place };
      return [all, all.slice(-2), character];
    },
    end() {
      typed.current.text = "";
    },
  };
}
