import{a as o,b as r}from"./designer-chunk-U7X7XHX5.js";import"./designer-chunk-RH67ORNF.js";export{r as converted,o as lossesAsJson};
