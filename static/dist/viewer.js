import"./chunks/viewer-chunk-FYNABX6R.js";
