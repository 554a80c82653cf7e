/** `state` is a signal, or anything else whose `value` can be set. */
export function Switch({ label, state }: { label: string; state: { value: boolean } }) {
  return (
    <label class="option">
      <span>{label}</span>
      <input
        type="checkbox"
        class="switch"
        checked={state.value}
        onChange={({ currentTarget }) => {
          state.value = currentTarget.checked;
        }}
      />
    </label>
  );
}
