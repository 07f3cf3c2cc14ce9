// The names and the rules of the catalogue's puzzles, in Chinese.

const KNIGHTS = "把骑士走成目标状态。骑士按“日”字跳到空格，黑白不必轮流。";
const TILES = "把数字块推入空格，排成目标状态。";
const CUBE = "这是魔方的展开图，让每一面只有一种颜色。字母表示顺时针转动一面：U 上、D 下、L 左、R 右、F 前、B 后。";

export const puzzles = new Map([
  ["knights", { name: "骑士精神（SCOI2005）", rules: KNIGHTS }],
  ["rotation", { name: "旋转游戏（UVa 1343）", rules: "每个字母把所在的一条线朝它拉动一格，被拉出的方块回到另一端。" }],
  ["eight", { name: "八数码", rules: TILES }],
  ["fifteen", { name: "十五数码", rules: TILES }],
  ["twenty-four", { name: "二十四数码", rules: TILES }],
  ["klotski", { name: "华容道", rules: "把最大的方块（曹操）移到底部中央。一个方块连续滑动，包括拐弯，算作一步。" }],
  ["rush-hour", { name: "塞车时间", rules: "把红车开出出口。车只能沿车身方向移动，不论多远都算一步。" }],
  ["sokoban", { name: "推箱子", rules: "把每个箱子都推到目标点上。一次只能推一个箱子，不能拉。每走一格算一步。" }],
  ["booksort", { name: "排书", rules: "把书按顺序排好。操作 2-3/4-7 表示把第 2 至 3 本与第 4 至 7 本整体交换。" }],
  ["cube", { name: "三阶魔方", rules: CUBE }],
  ["pocket-cube", { name: "二阶魔方", rules: CUBE }],
  [
    "pyraminx",
    {
      name: "金字塔魔方",
      rules: "这是金字塔魔方的展开图，让每一面只有一种颜色。大写字母顺时针转动一个角及其下一层，小写字母只转动角尖。",
    },
  ],
  [
    "skewb",
    { name: "斜转魔方", rules: "这是斜转魔方的展开图，让每一面只有一种颜色。字母表示绕一个角顺时针转动半个魔方。" },
  ],
  ["bishops", { name: "Dudeney 换象问题", rules: "这里的棋子是象，沿斜线走。让黑白双方交换位置。" }],
  ["guarini", { name: "Guarini 换马问题", rules: KNIGHTS }],
  ["korf", { name: "十五数码（Korf 的目标）", rules: TILES }],
  ["loopover", { name: "循环滑块", rules: "把数字排好。每一步把一行或一列循环移动若干格，从一端移出的从另一端移入。" }],
  ["magic-squares", { name: "魔板", rules: "A 交换上下两行，B 把两行都循环右移一格，C 把中央四格顺时针旋转。" }],
  [
    "pancakes",
    { name: "煎饼排序", rules: "把煎饼排好序，最左边是最上面的一张。B 翻转最上面两张，C 翻转最上面三张，依此类推。" },
  ],
  ["rings", { name: "双环", rules: "每个环只能沿箭头方向转动，每步一格。" }],
  ["seven-by-seven", { name: "骑士 7×7", rules: KNIGHTS }],
  ["six-by-six", { name: "骑士 6×6", rules: KNIGHTS }],
  ["six-knights", { name: "六骑士", rules: KNIGHTS }],
  ["ten-squares", { name: "十格换马", rules: KNIGHTS }],
  [
    "top-spin",
    {
      name: "翻转圆环",
      rules: "把棋子排好序。这一行首尾相连，每一步把相邻四个的顺序颠倒：A 从第一个开始，B 从第二个开始，依此类推。",
    },
  ],
]);
