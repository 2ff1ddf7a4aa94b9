import{a as o}from"./designer-chunk-RN44I6QS.js";import"./designer-chunk-RHLF6DV6.js";import"./designer-chunk-EUOQ755E.js";export{o as FixButtons};
