import"./chunks/viewer-chunk-WIEF4H2O.js";
