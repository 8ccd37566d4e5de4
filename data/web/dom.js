// Everything on the page is made here, from text nodes. Nothing is ever parsed as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * A button that types its command, or offers several to choose from.
 * @param {string[]} commands
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function tap(commands, className, ...children) {
  const button = make("button", className, ...children);
  button.type = "button";
  button.dataset.commands = JSON.stringify(commands);
  return button;
}

/** @param {string} role */
export function classOf(role) {
  return role === "player" ? "role-player" : role;
}

/** @param {Span[]} spans */
export function styled(spans) {
  return spans.map(([text, role, command], at) => {
    if (command) return tap([command], role, text.trim());
    // A button's edge does the work of a stop, which could otherwise start a row.
    const followsButton = at > 0 && spans[at - 1][2];
    return make("span", classOf(role), followsButton ? text.replace(/^[.,:](?!\S)/, "") : text);
  });
}
