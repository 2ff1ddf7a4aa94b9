import"./chunks/designer-chunk-QPFMJJ34.js";
