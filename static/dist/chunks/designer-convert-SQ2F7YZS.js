import{a as o,b as r}from"./designer-chunk-OMETPBCX.js";import"./designer-chunk-PMOAW5NJ.js";export{r as converted,o as lossesAsJson};
