// The few words of the forms that the first load needs. The rest come with the forms.
import { inPageLanguage } from "../../canvas/language";

export const titles = inPageLanguage(
  {
    declarations: "Inputs and outputs",
    sections: { inputs: "Inputs", outputs: "Outputs", mappings: "Mappings", conditions: "Conditions" },
    edit: { inputs: "Edit inputs", outputs: "Edit outputs", mappings: "Edit mappings", conditions: "Edit conditions" },
    targets: "Applies to",
    quickFix: "Quick fix",
  },
  {
    declarations: "输入与输出",
    sections: { inputs: "输入", outputs: "输出", mappings: "映射", conditions: "条件" },
    edit: { inputs: "编辑输入", outputs: "编辑输出", mappings: "编辑映射", conditions: "编辑条件" },
    targets: "作用于",
    quickFix: "快速修复",
  },
);
