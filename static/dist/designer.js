import"./chunks/designer-chunk-TJBGYA6C.js";
