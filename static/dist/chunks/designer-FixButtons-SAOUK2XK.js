import{a as o}from"./designer-chunk-BQPFTJTE.js";import"./designer-chunk-PDCRET4V.js";import"./designer-chunk-PMOAW5NJ.js";export{o as FixButtons};
