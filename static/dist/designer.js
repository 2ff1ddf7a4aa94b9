import"./chunks/designer-chunk-PMOAW5NJ.js";
