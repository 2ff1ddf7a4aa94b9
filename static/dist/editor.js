import"./chunks/editor-chunk-LJJSNYR7.js";
