import{a as o,b as r}from"./designer-chunk-L7BEVYYS.js";import"./designer-chunk-2VIRO6LR.js";export{r as converted,o as lossesAsJson};
