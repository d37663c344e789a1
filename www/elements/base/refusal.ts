// Shows a refusal beside the control that caused it, in that control's words.

const CONTROLS = "button, input, select, textarea, form";

export class Refusal {
  readonly #root: ShadowRoot;
  readonly #notice = Object.assign(document.createElement("p"), {
    className: "notice refusal",
    role: "alert",
  });
  #lastUsed: Element | null = null;
  #field: Element | undefined;
  #shown = "";

  constructor(root: ShadowRoot) {
    this.#root = root;
    const used = ({ target }: Event): void => {
      this.#lastUsed = (target as Element).closest(CONTROLS);
    };
    for (const type of ["pointerdown", "click", "keydown", "change", "submit", "drop"]) {
      root.addEventListener(type, used, true);
    }
  }

  /** Gives the message back if no control in view can take it. */
  place(message: string): string {
    if (message !== this.#shown) {
      this.#shown = message;
      this.#notice.remove();
      this.#field?.removeAttribute("aria-invalid");
      this.#field = undefined;
      if (message) this.#show(message);
    }
    return this.#notice.isConnected ? "" : message;
  }

  #show(message: string): void {
    // A form's fields are named as the attributes are, and Rust blames those.
    this.#notice.textContent = message.replace(/(?:The value of )?"([a-z-]+)"/g, (quoted, name) => {
      const field = this.#root.querySelector(`label [name="${name}"]`);
      const label = field?.closest("label")?.querySelector("span")?.textContent;
      if (!field || !label) return quoted;
      this.#field ??= field;
      return `“${label}”`;
    });
    this.#field?.setAttribute("aria-invalid", "true");
    this.#field?.closest("details")?.toggleAttribute("open", true);
    const control = this.#field ?? this.#lastUsed;
    const row = control?.closest(".row, .group, .drawer");
    if (!row?.checkVisibility()) return;
    (row.closest(".row") ?? row).after(this.#notice);
    this.#notice.scrollIntoView({ block: "nearest" });
  }
}
