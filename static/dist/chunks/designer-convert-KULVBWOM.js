import{a as o,b as r}from"./designer-chunk-R6MHXGVK.js";import"./designer-chunk-EUOQ755E.js";export{r as converted,o as lossesAsJson};
