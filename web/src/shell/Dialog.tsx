import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { showDialog } from "../state/navigation";
import { words } from "../words";
import { Button } from "./Button";

interface Props {
  title: string;
  wide?: boolean;
  onClose?(): void;
  children: ComponentChildren;
}

export function Dialog({ title, wide, onClose = () => showDialog(null), children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    element.current?.showModal();
    return () => void setTimeout(() => opener instanceof HTMLElement && opener.focus({ preventScroll: true }));
  }, []);
  return (
    <dialog
      ref={element}
      class={wide ? "wide" : undefined}
      aria-label={title}
      onClose={onClose}
      onPointerDown={({ target }) => target === element.current && onClose()}
    >
      <header>
        <h2>{title}</h2>
        <Button icon="close" label={words().close} onClick={onClose} />
      </header>
      <div class="dialog-body">{children}</div>
    </dialog>
  );
}
