// The solver's usual messages, in Chinese. Any other is shown in English.

const MESSAGES: [english: RegExp, chinese: string][] = [
  [/^A move with 2 is made twice.*/, "带 2 的操作做两次，带 ' 的操作反向做。"],
  [/^One symbol must cover all of the shaded cells.*/, "让同一种数字占满所有深色格子。"],
  [/^A move is the way that the blank goes.*/, "操作名表示空格移动的方向。"],
  [/^its parity is wrong.*/, "逆序数的奇偶性不对，任意交换两个数字后就有解"],
  [
    /^the board has (\d+) black and (\d+) white knights, but the goal has (\d+) and (\d+)$/,
    "局面有 $1 个黑骑士和 $2 个白骑士，而目标有 $3 个和 $4 个",
  ],
  [
    /^no board of this puzzle takes (\d+) moves?; the hardest take (\d+)$/,
    "这个谜题没有需要 $1 步的局面，最难的是 $2 步",
  ],
  [/^gave up looking for a board of (\d+) moves.*/, "没有找到恰好需要 $1 步的局面"],
  [/^the input is empty.*/, "输入是空的"],
  [/^found a row of (\d+) squares?, expected (\d+)$/, "这一行有 $1 格，应为 $2 格"],
  [/^found (\d+) rows, expected (\d+)$/, "有 $1 行，应为 $2 行"],
  [/^the board ends after (\d+) rows?, expected (\d+)$/, "局面只有 $1 行，应为 $2 行"],
  [/^the board(?: from line \d+)? ends after (\d+) numbers?, expected (\d+)$/, "局面只有 $1 个数，应为 $2 个"],
  [/^the board(?: from line \d+)? has (\d+) numbers by here, expected (\d+)$/, "到这里已有 $1 个数，应为 $2 个"],
  [/^(?:in the board from line \d+, )?(\d+) appears twice, and (\d+) is missing$/, "$1 出现了两次，却缺少 $2"],
  [/^the count says ([\d,]+) boards?, but the input has (\d+)$/, "数据组数是 $1，但输入里只有 $2 个局面"],
  [/^found (.+), expected the number of boards$/, "读到 $1，应为数据组数"],
  [/^found (\S+), expected 1 or B \(black\).*/, "读到 $1，应为 1 或 B（黑）、0 或 W（白）、* 或 .（空位）"],
];

export function inChinese(message: string): string {
  const known = MESSAGES.find(([english]) => english.test(message));
  return known ? message.replace(...known) : message;
}
