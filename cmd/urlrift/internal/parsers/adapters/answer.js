// answer turns a request's line into an answer's, with the read and isRejection that stand before it.
function answer(line) {
  const { input, base } = JSON.parse(line);
  try {
    return JSON.stringify(read(input, base));
  } catch (error) {
    return JSON.stringify(isRejection(error) ? { valid: false, error: error.message } : { crash: String(error) });
  }
}
