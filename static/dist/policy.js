import"./chunks/policy-chunk-5KYRRHFT.js";
