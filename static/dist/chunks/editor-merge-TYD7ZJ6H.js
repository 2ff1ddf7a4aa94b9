import{a as o,b as r,c as m}from"./editor-chunk-RYNVBWYQ.js";import"./editor-chunk-ZYHIOT73.js";import"./editor-chunk-HDR7OTND.js";export{r as conflictsIn,o as mergeFiles,m as resolved};
