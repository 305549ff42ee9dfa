// Read what is typed for an exercise, and look its verdict up in the table made by answers.py.
(() => {
  const halfWidth = (text) =>
    text.replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0));

  // What a number may mean: 1,024 has two readings, 0,94 has one, and "two" has none.
  function decimals(text) {
    const readings = [];
    if (/^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/.test(text)) readings.push(text.replace(",", "."));
    if (/^[-+]?[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?$/.test(text)) readings.unshift(text.replace(/[, ]/g, ""));
    return readings.map(Number);
  }

  function numbers(typed) {
    const text = halfWidth(typed)
      .toLowerCase()
      .replace(/\s+/g, " ")
      .replace(/[−–—负]/g, "-")
      .replace(/[。·]/g, ".")
      .replace(/^[ =≈~]+|( ?(bits?|比特))?[ .]*$/g, "")
      .replace(/^([-+]) /, "$1");
    const parts = text.match(/^([^/÷%]+?)(?: ?[/÷] ?([^/÷%]+)| ?(%))?$/);
    if (!parts) return [];
    const divisors = parts[2] ? decimals(parts[2]) : [parts[3] ? 100 : 1];
    return decimals(parts[1]).flatMap((top) => divisors.map((by) => top / by)).filter(Number.isFinite);
  }

  function judgeNumber(table, typed) {
    const readings = numbers(typed).map((value) => {
      const range = table.ranges.find(([low, high]) => low <= value && value <= high);
      return { value, verdict: range ? range[2] : table.other };
    });
    return readings.find(({ verdict }) => verdict !== table.other) ?? readings[0];
  }

  // Words and signs. Quotes, brackets and commas only part them, here and in the table alike.
  const words = (text) =>
    halfWidth(text)
      .toLowerCase()
      .replace(/[.。]\s*$/, "")
      .match(/[\p{L}\p{N}]+|[^\s,;、_'"`“”‘’「」()[\]{}【】]/gu) ?? [];

  function judgeWords(table, typed) {
    if (!words(typed).length) return undefined;
    const found = table.lists.find((list) => {
      const key = (text) => {
        const parts = words(list.words.length > 1 ? text.replace(/\band\b|[和与&/]/gi, " ") : text);
        return (list.anyOrder ? parts.sort() : parts).join(" ");
      };
      return key(typed) === key(list.words.join(" "));
    });
    return { verdict: found ? found.verdict : table.other };
  }

  for (const form of document.querySelectorAll("form.answer")) {
    const table = JSON.parse(form.dataset.verdicts);
    const [input, output] = [form.querySelector("input"), form.querySelector("output")];
    const say = (status, ...lines) => {
      form.dataset.status = status;
      output.textContent = lines.join("\n");
    };
    input.addEventListener("input", () => say(""));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const judged = (table.ranges ? judgeNumber : judgeWords)(table, input.value);
      if (!judged) return say("unread", form.dataset.how);
      const { right, text } = table.messages[judged.verdict];
      const reading = table.ranges && Number(input.value) !== judged.value
        ? [form.dataset.read.replace("{value}", Number(judged.value.toPrecision(6)))]
        : [];
      say(right ? "right" : "wrong", text, ...reading);
    });
  }
})();
