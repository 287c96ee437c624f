export async function answer(
  question: string,
  findOwner: (team: string) => Promise<string>,
): Promise<string> {
  throw new Error("TODO: run an agent that has the tool find_owner, and return its reply");
}
