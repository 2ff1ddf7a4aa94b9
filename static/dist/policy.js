import"./chunks/policy-chunk-DNBU6RF6.js";
