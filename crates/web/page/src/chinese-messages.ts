// The solver's usual sentences, in Chinese. `{name}` stands for an argument. Any other kind is shown in English.

import type { Sentence } from "./protocol";

const SENTENCES: Record<string, string> = {
  unexpected: "读到 {found}，应为{expected}",
  hinted: "{text}（{hint}）",
  whole_board: "局面",
  board_from: "从第 {start} 行开始的局面",
  in_board: "{board}中，{reason}",
  role_count: "数据组数",
  knight_marks: " 1 或 B（黑）、0 或 W（白）、* 或 .（空位）",
  powers_note: "带 2 的操作做两次，带 ' 的操作反向做。",
  rotation_note: "让同一种数字占满所有深色格子。",
  tile_note: "操作名表示空格移动的方向。",
  wrong_parity: "逆序数的奇偶性不对，任意交换两个数字后就有解",
  knight_counts: "{subject}有 {black} 个黑骑士和 {white} 个白骑士，而目标有 {goal_black} 个和 {goal_white} 个",
  no_such_board: "这个谜题没有需要 {distance} 步的局面",
  with_hardest: "{text}，最难的是 {most} 步",
  none_turned_up: "没有找到恰好需要 {distance} 步的局面",
  too_large_to_know: "没有找到恰好需要 {distance} 步的局面",
  empty_input: "输入是空的",
  row_width: "这一行有 {width} 格，应为 {expected} 格",
  row_count: "有 {found} 行，应为 {expected} 行",
  too_few_rows: "局面只有 {found} 行，应为 {expected} 行",
  short_board: "{board}只有 {found} 个数，应为 {cells} 个",
  long_board: "{board}到这里已有 {total} 个数，应为 {cells} 个",
  tile_twice: "{tile} 出现了两次，却缺少 {missing}",
  short_of_count: "数据组数是 {boards}，但输入里只有 {total} 个局面",
};

export function inChinese(sentence: Sentence): string {
  if (typeof sentence === "string") return sentence;
  const argument = (_: string, name: string) => inChinese(sentence.arguments[name] ?? "");
  return SENTENCES[sentence.kind]?.replace(/\{(\w+)\}/g, argument) ?? sentence.english;
}
