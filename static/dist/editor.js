import"./chunks/editor-chunk-6NTYJ4WF.js";
