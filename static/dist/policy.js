import"./chunks/policy-chunk-ZXEFHYRG.js";
