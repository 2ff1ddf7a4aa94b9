import{a as o,b as r}from"./designer-chunk-DN5QQGBJ.js";import"./designer-chunk-TJBGYA6C.js";export{r as converted,o as lossesAsJson};
