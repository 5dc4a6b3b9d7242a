import { ROLE, type Side, stepTowards, WHITE } from "../../chess/men.ts";
import { aboveDiagonal, MIRROR_FILES, MIRROR_RANKS, TRANSPOSE, transform } from "../../chess/symmetry.ts";

/** Numbers the kings' placements, by the mover's king and then the other. Symmetry leaves 1,806 with pawns, and 462 without. */
export class KingPairs {
  readonly count: number;
  /** By `mover * 64 + other`, for the stored twins. */
  private readonly numbers = new Int16Array(64 * 64);
  /** The results of `of`, worked out when first needed, as all of them would slow a cold start. */
  private readonly known = new Int16Array(2 * 64 * 64).fill(-1);

  constructor(private readonly hasPawns: boolean) {
    let count = 0;
    for (let king = 0; king < 64; king++) {
      if (this.symmetryOf(king, king) !== 0) continue;
      const onAxis = !hasPawns && aboveDiagonal(king) === 0;
      for (let other = 0; other < 64; other++) {
        const isLegal = other !== king && stepTowards(ROLE.king, king, other) === 0;
        if (isLegal && !(onAxis && aboveDiagonal(other) > 0)) this.numbers[king * 64 + other] = count++;
      }
    }
    this.count = count;
  }

  /** The pair's number times 8, plus the symmetry that leads to the stored twin, in which White is to move. */
  of(whiteKing: number, blackKing: number, turn: Side): number {
    const at = (turn * 64 + whiteKing) * 64 + blackKing;
    if (this.known[at]! < 0) this.known[at] = this.workOut(whiteKing, blackKing, turn);
    return this.known[at]!;
  }

  private workOut(whiteKing: number, blackKing: number, turn: Side): number {
    const [mover, other] = turn === WHITE ? [whiteKing, blackKing] : [blackKing ^ 56, whiteKing ^ 56];
    const symmetry = this.symmetryOf(mover, other);
    const number = this.numbers[transform(mover, symmetry) * 64 + transform(other, symmetry)]!;
    return number * 8 + (turn === WHITE ? symmetry : symmetry ^ MIRROR_RANKS);
  }

  /** The symmetry that puts the mover's king on files a to d or, without pawns, into the triangle a1, d1, d4. */
  private symmetryOf(king: number, other: number): number {
    const acrossFiles = king & 4 ? MIRROR_FILES : 0;
    if (this.hasPawns) return acrossFiles;
    const mirror = acrossFiles | (king & 32 ? MIRROR_RANKS : 0);
    const lean = aboveDiagonal(transform(king, mirror)) || aboveDiagonal(transform(other, mirror));
    return lean > 0 ? mirror | TRANSPOSE : mirror;
  }
}
