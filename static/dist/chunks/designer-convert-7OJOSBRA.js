import{a as o,b as r}from"./designer-chunk-BUFZP3DF.js";import"./designer-chunk-QPFMJJ34.js";export{r as converted,o as lossesAsJson};
