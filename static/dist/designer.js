import"./chunks/designer-chunk-EUOQ755E.js";
