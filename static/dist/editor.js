import"./chunks/editor-chunk-7OFMLEPJ.js";
