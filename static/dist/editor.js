import"./chunks/editor-chunk-KLSCJRAT.js";
