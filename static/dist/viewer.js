import"./chunks/viewer-chunk-62C7RIYY.js";
