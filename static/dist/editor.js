import"./chunks/editor-chunk-HDR7OTND.js";
