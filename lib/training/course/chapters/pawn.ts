/** The lessons on king and pawn against king. */
import type { Chapter } from "../lesson.ts";

export const KING_AND_PAWN: Chapter = {
  title: "King and pawn",
  lessons: [
    {
      id: "opposition",
      title: "The opposition",
      text: "When the kings face each other with one square between them, the side to move has to give way. Step in front of your pawn and face the black king. Whichever way it goes, your king advances on the other side.",
      hint: "Face the other king with one square between, so that it must give way.",
      ideas: ["opposition"],
      fen: "8/8/4k3/8/8/4K3/4P3/8 w - - 0 1",
      point: { kind: "promotion" },
      line: "Ke4 {White has the opposition.} Kd6 Kf5 {The king goes forward on the side that Black has left.} Ke7 Ke5 Kd7 Kf6",
      arrows: "Ge3e4",
      map: "e3",
      practice: { shift: "both", loose: "e3:1", plies: 3 },
    },
    {
      id: "saavedra",
      title: "The Saavedra position",
      text: "The rook can stop the pawn only by checking. Walk down the b-file, and cross to the c-file only when the rook can no longer get behind your king. Black then has one last trick, a stalemate, so think before you promote.",
      hint: "Walk down the board out of the checks, and beware of stalemate when you promote.",
      ideas: ["underpromotion", "stalemate"],
      fen: "8/8/1KP5/3r4/8/8/8/k7 w - - 0 1",
      point: { kind: "capture" },
      line: "c7 Rd6+ Kb5 Rd5+ Kb4 Rd4+ Kb3 Rd3+ Kc2 Rd4 {Now c8=Q Rc4+ Qxc4 would be stalemate.} c8=R Ra4 Kb3 Kb1 Kxa4",
      arrows: "Gc6c7,Bb6b3",
      practice: { loose: "b6:1 d5:7", plies: 11 },
    },
    {
      id: "lucena",
      title: "The Lucena position",
      text: "Your king stands in front of its pawn and needs a way out. First check the black king one file further away. Then put your rook on the fourth rank and walk out, until the rook can block the checks. This is called building a bridge.",
      hint: "Check the king away, then build a bridge with the rook on your fourth rank.",
      ideas: ["lucena"],
      fen: "1K1k4/1P6/8/8/8/8/r7/2R5 w - - 0 1",
      point: { kind: "promotion" },
      line: "Rd1+ Ke7 Rd4 {The rook prepares the bridge.} Ra1 Kc7 Rc1+ Kb6 Rb1+ Kc6 Rc1+ Kb5 Rb1+ Rb4",
      arrows: "Gc1d1,Bd1d4",
      practice: { shift: "files", loose: "c1:7 a2:2", plies: 13 },
    },
  ],
};
