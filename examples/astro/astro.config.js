import remarkStories from "compactify/remark";

export default {
  markdown: { remarkPlugins: [remarkStories] },
};
