// The faults that the `toml` and `serde` crates find in a definition. They word them only in English.

/** The first that matches holds. */
const FAULTS: [RegExp, string][] = [
  [/^duplicate key/, "这个键名已经出现过"],
  [/^string values must be quoted/, "值缺失，或者文字没有加引号"],
  [/^invalid multi-line/, "多行文字缺少结尾的三个引号"],
  [/^invalid (basic |literal )?string/, "文字缺少结尾的引号"],
  [/^missing opening quote/, "文字缺少开头的引号"],
  [/escaped value|unicode value/, "反斜杠后面的转义无效"],
  [/^unclosed array table|^unclosed table/, "表名缺少右方括号"],
  [/^unclosed array/, "列表缺少右方括号"],
  [/^unclosed inline table/, "缺少右花括号"],
  [/^missing (array opening|table open|inline table opening)/, "缺少左括号"],
  [/^missing comma/, "两项之间缺少逗号"],
  [/^extra comma/, "多了一个逗号"],
  [/^key with no value|^missing assignment/, "键名后面缺少等号"],
  [/^missing value/, "等号后面缺少值"],
  [/^extra (`=`|assignment)|^unexpected `=`/, "多了一个等号"],
  [/^unquoted keys cannot be empty|^missing key/, "缺少键名"],
  [/^invalid unquoted key|^keys cannot be/, "键名含有特殊字符，请给它加上引号"],
  [/^unexpected (key or value|content)/, "这一行后面有多余的内容"],
  [/^cannot extend/, "这个键已经有值，不能再往里添加"],
  [/^invalid boolean/, "应为小写的 `true` 或 `false`"],
  [/^carriage return|comment/, "这里有不允许的字符"],
  [/recurs/, "括号嵌套得太深"],
  [/overflowed/, "数字太大"],
  [/^invalid (float|\w+ number)|leading zero|sign|radix|digits/, "数字的写法不对"],
  [/expected a whole number/, "应为非负整数"],
  [/expected a string/, "应为加引号的文字"],
  [/expected a boolean/, "应为 `true` 或 `false`"],
  [/expected a sequence/, "应为用方括号括起的列表"],
  [/expected a map/, "应为一张表：先写方括号括起的表名，再每行写一项"],
];

/** A fault that is not listed keeps its English, which says more than a general sentence would. */
export const tomlFault = (english: string): string => FAULTS.find(([pattern]) => pattern.test(english))?.[1] ?? english;
