import"./chunks/designer-chunk-2VIRO6LR.js";
