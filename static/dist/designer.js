import"./chunks/designer-chunk-RH67ORNF.js";
