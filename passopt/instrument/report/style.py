"""The report's style sheet."""

# ruff: noqa: E501

from passopt.instrument.report.markup import Markup

STYLE = Markup("""
:root { color-scheme: light dark; --line: #8884; --faint: #8881; --dim: #777; }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 1400px; margin: 0 auto; padding: 0 24px 48px; }
h1, h3, h4, td { overflow-wrap: anywhere; }
h2 { margin-top: 32px; border-bottom: 1px solid var(--line); }
h3 { margin: 32px 0 4px; }
a { text-decoration: none; }
table { border-collapse: collapse; width: 100%; }
th, td { text-align: left; vertical-align: top; padding: 3px 10px; }
.pipeline tr { border-bottom: 1px solid var(--line); }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.dim, .anchor { color: var(--dim); }
.failed, .failed a { color: #d33; font-weight: 600; }
.chart td:first-child { white-space: nowrap; }
.bar { width: 100%; vertical-align: middle; }
.bar div { display: flex; height: 16px; }
.legend span { margin-right: 16px; white-space: nowrap; }
.legend i { display: inline-block; width: 11px; height: 11px; margin-right: 5px; }
pre, code, del, ins, h4 { font: 12.5px/1.5 ui-monospace, "DejaVu Sans Mono", monospace; }
pre, code, del, ins { white-space: pre-wrap; overflow-wrap: anywhere; text-decoration: none; }
pre { padding: 10px; background: #d332; border-left: 3px solid #d33; }
.comparison { border: 1px solid var(--line); border-radius: 6px; margin: 12px 0; content-visibility: auto; }
.comparison h4 { margin: 0; padding: 6px 10px; background: var(--faint); font-weight: 600; }
.comparison summary, .comparison p { margin: 0; padding: 2px 10px; color: var(--dim); background: var(--faint); }
summary { cursor: pointer; }
.row { display: grid; grid-template-columns: 1fr 1fr; }
.row > * { padding: 0 10px 0 22px; min-width: 0; }
.row > :first-child { border-right: 1px solid var(--line); }
.row > span { background: var(--faint); }
del { background: #f442; }
ins { background: #2b52; }
del::before, ins::before { float: left; margin-left: -14px; content: "-"; }
ins::before { content: "+"; }
mark { color: inherit; background: #f445; }
ins mark { background: #2b56; }
""")
