import"./chunks/policy-chunk-I6KDHRLD.js";
