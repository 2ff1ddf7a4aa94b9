import"./chunks/policy-chunk-CLIVRTWO.js";
