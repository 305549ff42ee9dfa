// MathJax's settings. It announces "typeset" on the document when every formula is set.
window.MathJax = {
  tex2jax: {
    inlineMath: [["$", "$"], ["\\(", "\\)"]],
    processEscapes: true,
    ignoreClass: "tex2jax_ignore|mathjax_ignore",
    preview: "none",
  },
  TeX: { noErrors: { disabled: true } },
  "HTML-CSS": {
    availableFonts: [],
    preferredFont: null,
    webFont: "STIX-Web",
    imageFont: null,
    matchFontHeight: false,
    scale: 110,
    mtextFontInherit: true,
    undefinedFamily: "inherit",
    linebreaks: { automatic: true },
    EqnChunk: 10000,
    // MathJax measures against an absent font, which by default it asks about:blank for.
    styles: { "@font-face": { "font-family": "MathJax_Blank", src: "local('MathJax_Blank')" } },
  },
  MMLorHTML: { prefer: "HTML" },
  "fast-preview": { disabled: true },
  messageStyle: "none",
  showMathMenu: false,
  AuthorInit() {
    MathJax.Hub.processSectionDelay = 0;
    MathJax.Hub.processUpdateTime = Infinity;
    MathJax.Hub.Register.StartupHook("End", async () => {
      await document.fonts.ready;
      document.dispatchEvent(new Event("typeset"));
      document.body.classList.add("ready");
    });
  },
};
