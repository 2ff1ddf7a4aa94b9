import{a as o,b as r}from"./designer-chunk-IJSMVQUM.js";import"./designer-chunk-W73VW7UM.js";export{r as converted,o as lossesAsJson};
