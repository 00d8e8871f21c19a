/** Text that someone else wrote: a payload or a response. It takes focus so that the keyboard can scroll it. */
export function PlainText({ label, text }: { label: string; text: string }) {
  return (
    <pre className="plain-text mono" role="group" aria-label={label} tabIndex={0}>
      {text}
    </pre>
  );
}
