import"./chunks/designer-chunk-W73VW7UM.js";
