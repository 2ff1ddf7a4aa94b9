import{a as o}from"./designer-chunk-SDDPQ5GY.js";import"./designer-chunk-4FH7INAB.js";import"./designer-chunk-QPFMJJ34.js";export{o as FixButtons};
