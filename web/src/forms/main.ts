// What the pages with longer forms load.
import { on } from "../console/dom";
import { hyphenate } from "./names";
import { addPicker, followBinding, offerOutputs } from "./pickers";
import { remember } from "./remember";
import { takeLines } from "./secrets";
import { grantTrust } from "./trust";
import { excuseInputs } from "./values";

on("input", "input[data-hyphenate]", hyphenate);
on("input", '[name="values"], [name="valuesFile"]', excuseInputs);
for (const event of ["focusin", "input"]) on(event, '[name^="bound."]', offerOutputs);
on("input", '[name^="bound."]', followBinding);
on("submit", "[data-trusts] form", grantTrust);
on("paste", "input[data-multiline]", takeLines);
for (const form of document.querySelectorAll<HTMLFormElement>("form[data-remember]")) remember(form);
for (const binding of document.querySelectorAll<HTMLInputElement>('[name^="bound."]')) followBinding(binding);
for (const input of document.querySelectorAll<HTMLInputElement>("input[data-picker]")) addPicker(input);
