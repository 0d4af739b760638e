/** CodeMirror, set up for a game file. */

import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Transaction } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Trouble } from "../types";
import { opening } from "../words";

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: tags.string, color: "var(--accent)" },
  { tag: tags.number, color: "var(--warn)" },
  { tag: tags.atom, color: "var(--first)", fontWeight: "700" },
]);

const look = EditorView.theme({
  "&": { height: "100%", fontSize: "12.5px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.65" },
  ".cm-content": { padding: "10px 0" },
  ".cm-gutters": { border: "0", background: "var(--paper)", color: "var(--muted)" },
  ".cm-activeLine": { background: "color-mix(in srgb, var(--ink) 5%, transparent)" },
  ".cm-cursor": { borderLeftColor: "var(--ink)" },
  ".cm-selectionBackground": { background: "color-mix(in srgb, var(--accent) 25%, transparent) !important" },
  ".cm-tooltip, .cm-panels": {
    border: "1px solid var(--edge)",
    borderRadius: "8px",
    background: "var(--paper)",
    color: "var(--ink)",
  },
  ".cm-tooltip": { maxWidth: "480px", boxShadow: "var(--shadow)" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent)", color: "var(--paper)" },
  ".cm-button, .cm-textfield": { background: "var(--paper)", color: "var(--ink)" },
  ".cm-lintRange-error": { backgroundColor: "color-mix(in srgb, var(--bad) 16%, transparent)" },
});

export class Editor {
  private readonly view: EditorView;

  constructor(parent: HTMLElement, doc: string, complete: CompletionSource, ontyped: (text: string) => void) {
    this.view = new EditorView({
      parent,
      doc,
      extensions: [
        [lineNumbers(), lintGutter(), history(), drawSelection(), highlightActiveLine(), bracketMatching()],
        [StreamLanguage.define(toml), syntaxHighlighting(colours), look, EditorView.lineWrapping],
        autocompletion({ override: [complete], icons: false }),
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
        EditorView.contentAttributes.of({ "aria-label": "The game file" }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((it) => it.annotation(Transaction.remote)))
            ontyped(state.doc.toString());
        }),
      ],
    });
  }

  /** Only the part that differs is replaced, so the cursor stays where it is. Ctrl-Z here does not take it back. */
  show(text: string): void {
    const was = this.view.state.doc.toString();
    let [from, alike] = [0, 0];
    while (from < was.length && was[from] === text[from]) from++;
    while (alike < Math.min(was.length, text.length) - from && was.at(-1 - alike) === text.at(-1 - alike)) alike++;
    const changes = { from, to: was.length - alike, insert: text.slice(from, text.length - alike) };
    if (was !== text)
      this.view.dispatch({ changes, annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)] });
  }

  mark(mistakes: Trouble[], warnings: Trouble[]): void {
    const marks = (troubles: Trouble[], severity: Diagnostic["severity"]) =>
      troubles.map((it) => ({ ...this.span(it), severity, message: `${opening(it.cause)}. ${it.fix}` }));
    this.view.dispatch(setDiagnostics(this.view.state, [...marks(mistakes, "error"), ...marks(warnings, "warning")]));
  }

  goTo(trouble: Trouble): void {
    const { from } = this.span(trouble);
    this.view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    this.view.focus();
  }

  destroy(): void {
    this.view.destroy();
  }

  /** The word of a formula that is meant, or else its whole line. */
  private span({ line: number = 1, formula, column = 0 }: Trouble) {
    const line = this.view.state.doc.line(Math.max(1, Math.min(number, this.view.state.doc.lines)));
    const start = formula ? line.text.indexOf(formula, line.text.indexOf("=")) : -1;
    if (!formula || start < 0) return { from: line.from, to: line.to };
    const from = line.from + start + column;
    return { from, to: Math.min(line.to, from + (/^[\w.]+/.exec(formula.slice(column))?.[0].length ?? 1)) };
  }
}
