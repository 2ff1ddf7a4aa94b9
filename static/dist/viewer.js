import"./chunks/viewer-chunk-FXQUTBZN.js";
