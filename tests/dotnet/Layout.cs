using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Crumple.Tests;

/// <summary>What this runtime makes of each type is put to the C compiler, with no help from the generator.</summary>
public static class Layout
{
    private static readonly string Header = File.ReadAllText(Path.Combine(Root, "include/crumple/crumple.h"));
    private static readonly Type[] Types = typeof(World).Assembly.GetTypes();

    public static void each_struct_has_the_size_and_the_fields_of_the_c_compilers()
    {
        var claims = new List<string>();
        foreach (Match found in Regex.Matches(Header, @"\} Crumple(\w+);"))
        {
            string name = found.Groups[1].Value;
            Type type = Types.Single(each =>
                each.IsValueType && (each.Name == name || each.Name == "Raw" + name));
            FieldInfo[] fields = type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic);
            claims.Add($"sizeof(Crumple{name}) == {SizeOf(type)}");
            // C's structs have no padding, so none of their fields is missing.
            Equal(fields.Sum(field => SizeOf(field.FieldType)), SizeOf(type));
            foreach (FieldInfo field in fields)
            {
                string member = Regex.Replace(field.Name == "Index" ? name : field.Name, @"\B[A-Z]", "_$0")
                    .ToLowerInvariant();
                string value = $"((Crumple{name}*)0)->{member}";
                bool isReal = field.FieldType == typeof(float) || field.FieldType == typeof(double);
                claims.Add($"offsetof(Crumple{name}, {member}) == {Marshal.OffsetOf(type, field.Name)}");
                claims.Add($"sizeof({value}) == {SizeOf(field.FieldType)}");
                claims.Add($"_Generic({value}, float: 1, double: 1, default: 0) == {(isReal ? 1 : 0)}");
            }
        }
        Expect(claims.Count > 1000);
        Equal(Compile(claims), "");
        Expect(Compile(["sizeof(CrumpleVec3) == 16"]).Contains("static assertion failed"));
    }

    public static void each_constant_has_the_value_of_the_c_compilers()
    {
        var claims = new List<string>();
        foreach (Match found in Regex.Matches(Header, @"(CRUMPLE_(?:([A-Z]+)_)?(\w+)) = "))
        {
            string family = found.Groups[2].Value is "" or "E" ? "Status" : found.Groups[2].Value;
            Type type = Types.Single(each =>
                each.IsEnum && each.Name.StartsWith(family, StringComparison.OrdinalIgnoreCase));
            claims.Add($"{found.Groups[1]} == {(int)Enum.Parse(type, found.Groups[3].Value.Replace("_", ""), true)}");
        }
        Equal(claims.Count, Types.Where(type => type.IsEnum).Sum(type => Enum.GetValues(type).Length));
        Equal(Compile(claims), "");
    }

    private static int SizeOf(Type type) =>
        type.IsPointer ? IntPtr.Size : type.IsEnum ? sizeof(int) : Marshal.SizeOf(type);

    private static string Compile(IEnumerable<string> claims)
    {
        using var compiler = Process.Start(new ProcessStartInfo("gcc", "-fsyntax-only -fmax-errors=9 -I include -x c -")
        {
            WorkingDirectory = Root,
            UseShellExecute = false,
            RedirectStandardInput = true,
            RedirectStandardError = true,
        });
        compiler.StandardInput.WriteLine("#include <crumple/crumple.h>\n#include <stddef.h>");
        compiler.StandardInput.Write(string.Concat(claims.Select(claim => $"_Static_assert({claim}, \"\");\n")));
        compiler.StandardInput.Close();
        return compiler.StandardError.ReadToEnd();
    }
}
