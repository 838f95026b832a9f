// What a transport throws. The page tries again by itself if it is temporary.
export class NoAnswer extends Error {
  constructor(message, isTemporary) {
    super(message);
    this.isTemporary = isTemporary;
  }
}
