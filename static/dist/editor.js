import"./chunks/editor-chunk-7XZ44MH7.js";
