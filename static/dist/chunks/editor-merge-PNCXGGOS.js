import{a as o,b as r,c as m}from"./editor-chunk-QQVUCRFH.js";import"./editor-chunk-XHVAXXRP.js";import"./editor-chunk-7OFMLEPJ.js";export{r as conflictsIn,o as mergeFiles,m as resolved};
